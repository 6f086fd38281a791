/* Made-up solution: clumsy beginner with global arrays, six ifs and a pasted play_match. Deserves: full marks. */
#include <stdio.h>
#include "rps_match.h"
const int NTRIAL=1000;
rps_move moves1[10000];
rps_move moves2[10000];
int wins,losses,i;
void *state1;
void *state2;
void one_round(rps_player a,rps_player b){
moves1[i]=a.make_selection(state1,moves2,i);
moves2[i]=b.make_selection(state2,moves1,i);
if(moves1[i]==0&&moves2[i]==1)losses++;
if(moves1[i]==0&&moves2[i]==2)wins++;
if(moves1[i]==1&&moves2[i]==0)wins++;
if(moves1[i]==1&&moves2[i]==2)losses++;
if(moves1[i]==2&&moves2[i]==0)losses++;
if(moves1[i]==2&&moves2[i]==1)wins++;
}
int play_rounds(const rps_player *first,const rps_player *second,int rounds){
wins=0;losses=0;state1=NULL;state2=NULL;
if(first->create!=NULL)state1=first->create();
if(second->create!=NULL)state2=second->create();
for(i=0;i<rounds;i++)one_round(*first,*second);
if(first->destroy!=NULL)first->destroy(state1);
if(second->destroy!=NULL)second->destroy(state2);
return wins-losses;
}
int play_match(const rps_player *first,const rps_player *second){
wins=0;losses=0;state1=NULL;state2=NULL;
if(first->create!=NULL)state1=first->create();
if(second->create!=NULL)state2=second->create();
for(i=0;i<NTRIAL;i++)one_round(*first,*second);
if(first->destroy!=NULL)first->destroy(state1);
if(second->destroy!=NULL)second->destroy(state2);
return wins-losses;
}
int main(){
int answer=play_rounds(&rps_bot_rock,&student_player,10000);
printf("the score is...%d.",answer);
}
