/* Made-up solution: clumsy beginner, random until the last 20 rounds and then beats the commonest move; prints, leftover main. Deserves: full marks. */
#include <stdio.h>
#include <stdlib.h>
#include "rps_player.h"
int rocks,papers,scissors,i;
rps_move make_selection(void *state,const rps_move *prev,size_t count){
printf("round %d\n",(int)count);
if(count<980){
return rand()%3;
}
rocks=0;papers=0;scissors=0;
for(i=0;i<count;i++){
if(prev[i]==0)rocks++;
if(prev[i]==1)papers++;
if(prev[i]==2)scissors++;
}
if(rocks>papers&&rocks>scissors)return 1;
if(papers>rocks&&papers>scissors)return 2;
return 0;
}
const rps_player student_player={"Tom Okafor",NULL,make_selection,NULL};
int main(){
rps_move test[2]={0,1};
printf("%d\n",make_selection(NULL,test,2));
}
